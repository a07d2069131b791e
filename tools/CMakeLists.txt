# The viewer shares all of the command but its main().
file(GLOB_RECURSE sources CONFIGURE_DEPENDS zpaint/*.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(zpaint_command_parts STATIC ${sources})
set_target_properties(zpaint_command_parts PROPERTIES C_VISIBILITY_PRESET hidden)
target_include_directories(zpaint_command_parts PUBLIC zpaint ${PROJECT_SOURCE_DIR}/lib)
target_link_libraries(zpaint_command_parts PUBLIC zpaint PkgConfig::zpaint_jansson
                                                  Threads::Threads m)

if(EMSCRIPTEN)
  add_subdirectory(web)
  return()
endif()

add_executable(zpaint_command zpaint/main.c)
add_executable(zpaint::command ALIAS zpaint_command)
set_target_properties(zpaint_command PROPERTIES OUTPUT_NAME zpaint)
target_link_libraries(zpaint_command PRIVATE zpaint_command_parts zpaint)

add_subdirectory(viewer)
