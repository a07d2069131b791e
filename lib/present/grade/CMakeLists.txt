zpaint_embed_files(feedback_files.h ${CMAKE_CURRENT_LIST_DIR}/feedback.css)
