if(EMSCRIPTEN) # the live page has a typesetter of its own
  set_property(SOURCE ${CMAKE_CURRENT_LIST_DIR}/typeset_pango.c PROPERTY HEADER_FILE_ONLY ON)
  return()
endif()

# GLib is linked, but Pango is loaded when text is drawn, so only its headers and name matter here.
zpaint_link(PRIVATE glib-2.0)
pkg_check_modules(zpaint_pango REQUIRED pangocairo>=1.44)
target_include_directories(zpaint SYSTEM PRIVATE ${zpaint_pango_INCLUDE_DIRS})
target_compile_definitions(zpaint PRIVATE
  ZP_PANGO_LIBRARY="libpangocairo-1.0.$<IF:$<PLATFORM_ID:Darwin>,0.dylib,so.0>")
target_link_libraries(zpaint PRIVATE ${CMAKE_DL_LIBS})
set_property(GLOBAL APPEND PROPERTY ZPAINT_RECOMMENDS fonts-droid-fallback)
