# The live page, zpaint.html. Only Emscripten builds this folder: see ./build.
find_program(esbuild esbuild REQUIRED)
find_program(node node REQUIRED)
pkg_check_modules(freetype REQUIRED IMPORTED_TARGET freetype2)

# The viewer, less what belongs to a window and to threads.
file(GLOB sources CONFIGURE_DEPENDS ../viewer/*.c)
list(FILTER sources EXCLUDE REGEX "/(screen|task|worker)\\.c$")
file(GLOB engine_sources CONFIGURE_DEPENDS engine/*.c)
add_executable(zpaint_engine ${sources} ${engine_sources})
target_include_directories(zpaint_engine PRIVATE ../viewer)
target_link_libraries(zpaint_engine PRIVATE zpaint_command_parts PkgConfig::freetype)
set(imports ${CMAKE_CURRENT_SOURCE_DIR}/engine/imports.js)
set_target_properties(zpaint_engine PROPERTIES RUNTIME_OUTPUT_DIRECTORY .
                      LINK_DEPENDS "${imports};${CMAKE_PREFIX_PATH}/lib/libzpaint_libraries.a")
target_link_options(zpaint_engine PRIVATE --no-entry --js-library=${imports}
  -sENVIRONMENT=worker -sMODULARIZE -sEXPORT_NAME=createModule -sDYNAMIC_EXECUTION=0
  -sEXPORTED_FUNCTIONS=_answer_call,_malloc,_free -sEXPORTED_RUNTIME_METHODS=FS
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=64MB -sMAXIMUM_MEMORY=1GB -sTOTAL_STACK=8MB)

file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS page/* ${PROJECT_SOURCE_DIR}/lib/present/*.css
                                                 ${PROJECT_SOURCE_DIR}/lib/present/*.js
                                                 ${PROJECT_SOURCE_DIR}/data/lab/*.tri)
set(page ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/zpaint.html)
add_custom_command(OUTPUT ${page} DEPENDS zpaint_engine ${page_sources} assemble.js
  COMMAND ${esbuild} --bundle --target=es2021 --loader:.html=text --loader:.tri=text
          --log-level=warning --outdir=. --entry-names=[name] ${CMAKE_CURRENT_SOURCE_DIR}/page/main.ts
          ${CMAKE_CURRENT_SOURCE_DIR}/page/engine/worker.ts
  COMMAND ${node} ${CMAKE_CURRENT_SOURCE_DIR}/assemble.js ${CMAKE_PREFIX_PATH}/licences ${page}
  VERBATIM)
add_custom_target(zpaint_page ALL DEPENDS ${page})
