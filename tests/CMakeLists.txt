pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
if(NOT CMOCKA_FOUND)
  message(STATUS "zpaint: cmocka is missing, so the tests are left out")
  return()
endif()

# Tests run the command from a shell, which knows nothing of a cross build's emulator.
set(commands ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
if(CMAKE_CROSSCOMPILING_EMULATOR)
  set(commands ${PROJECT_BINARY_DIR}/emulated)
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "' '" emulator)
  file(GENERATE OUTPUT ${commands}/zpaint
       CONTENT "#!/bin/sh\nexec '${emulator}' '${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/zpaint' \"$@\"\n"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endif()

set(exit_skipped 77)
file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/lib)
target_link_libraries(test_support PUBLIC zpaint PkgConfig::CMOCKA PkgConfig::zpaint_jansson
                                          PkgConfig::zpaint_stb
                                          Threads::Threads m)
target_compile_definitions(test_support PUBLIC _GNU_SOURCE ZP_EXIT_SKIPPED=${exit_skipped}
  ZP_SOURCE_DIR="${PROJECT_SOURCE_DIR}" ZP_BIN_DIR="${commands}")

# Each test_NAME.c is one cmocka program.
file(GLOB_RECURSE programs CONFIGURE_DEPENDS test_*.c)
if(NOT TARGET zpaint_shared)
  list(FILTER programs EXCLUDE REGEX "/test_installed\\.c$") # this build installs nothing
endif()
foreach(program IN LISTS programs)
  get_filename_component(name ${program} NAME_WE)
  add_executable(${name} ${program})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${name} PRIVATE test_support)
  if(name MATCHES "^test_viewer_")
    target_link_libraries(${name} PRIVATE zpaint_viewer_parts)
  elseif(name MATCHES "^test_failed_allocations")
    target_link_options(${name} PRIVATE
      LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc)
  endif()
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE ${exit_skipped})
endforeach()
set_tests_properties(test_released PROPERTIES COST 100) # the longest starts first
target_link_options(test_output PRIVATE LINKER:--wrap=fclose,--wrap=fsync)

# The examples of version 0.1.0, built against today's library.
foreach(name first_picture cairo_context own_backend city_map)
  add_executable(released_${name} released/examples/${name}.c)
  set_target_properties(released_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY .)
  target_link_libraries(released_${name} PRIVATE zpaint m)
  add_dependencies(test_released released_${name})
endforeach()

# Each page of the manual is a test too.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page IN LISTS pages)
  get_filename_component(name ${page} NAME_WE)
  add_test(NAME docs_${name} COMMAND ${PROJECT_SOURCE_DIR}/tools/docs check ${page})
  set_tests_properties(docs_${name} PROPERTIES ENVIRONMENT ZPAINT_BUILD_DIR=${PROJECT_BINARY_DIR})
endforeach()

option(ZPAINT_FUZZ "Build the readers' fuzzers (needs Clang)" OFF)
if(ZPAINT_FUZZ)
  add_subdirectory(fuzz)
endif()

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/examples)
add_subdirectory(${PROJECT_SOURCE_DIR}/docs/examples examples)
add_dependencies(test_sketches city_map)

# Only Emscripten links the live page's C code. Compiling it here shows it to the ordinary checks.
file(GLOB web_engine CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tools/web/engine/*.c)
add_library(web_engine OBJECT ${web_engine})
target_link_libraries(web_engine PRIVATE zpaint_viewer_parts)
