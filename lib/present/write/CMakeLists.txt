zpaint_link(PRIVATE libdeflate)
zpaint_link(PRIVATE libwebp)
if(EMSCRIPTEN) # the live page saves no animations
  set_property(SOURCE ${CMAKE_CURRENT_LIST_DIR}/gif.c ${CMAKE_CURRENT_LIST_DIR}/webp.c
               PROPERTY HEADER_FILE_ONLY ON)
else()
  zpaint_link(PRIVATE cgif)
  zpaint_link(PRIVATE libwebpmux)
endif()
zpaint_embed_files(page_files.h ${CMAKE_CURRENT_LIST_DIR}/page.css ${CMAKE_CURRENT_LIST_DIR}/pane.css)
