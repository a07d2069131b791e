file(GLOB demo_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/*.json)
zpaint_embed_files(demo_files.h ${demo_files})
