# What `cmake --install` installs: see docs/installing.md.
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/zpaint)

# Until 1.0, a minor version may change the interface.
get_target_property(kernels zpaint KERNELS)
get_target_property(libraries zpaint LINK_LIBRARIES)
add_library(zpaint_shared SHARED $<TARGET_OBJECTS:zpaint> ${kernels})
target_include_directories(zpaint_shared INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/lib/include>)
target_link_libraries(zpaint_shared PUBLIC PkgConfig::zpaint_cairo PRIVATE ${libraries})
set_target_properties(zpaint_shared PROPERTIES
  OUTPUT_NAME zpaint EXPORT_NAME zpaint LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
# Never unloaded, since its helper threads last as long as the process.
target_link_options(zpaint_shared PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:-z,nodelete>)

set_target_properties(zpaint PROPERTIES EXPORT_NAME static)
target_link_libraries(zpaint INTERFACE $<INSTALL_INTERFACE:pthread>)

install(TARGETS zpaint_shared EXPORT zpaint-shared INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS zpaint EXPORT zpaint-static INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT zpaint-shared NAMESPACE zpaint:: DESTINATION ${package_dir})
install(EXPORT zpaint-static NAMESPACE zpaint:: DESTINATION ${package_dir})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/lib/include/zpaint TYPE INCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/data/lab DESTINATION ${CMAKE_INSTALL_DATADIR}/zpaint)

set(modules "")
set(private_libs pthread)
foreach(library IN LISTS libraries)
  if(library MATCHES "^PkgConfig::zpaint_(.+)")
    list(APPEND modules ${CMAKE_MATCH_1})
    list(APPEND private_libs ${zpaint_${CMAKE_MATCH_1}_LIBRARIES})
  elseif(NOT library MATCHES "::")
    list(APPEND private_libs ${library})
  endif()
endforeach()

# The CMake package and the pkg-config file. Both find the rest from where they are.
configure_file(zpaint-config.cmake.in zpaint-config.cmake @ONLY)
write_basic_package_version_file(zpaint-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/zpaint-config.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/zpaint-config-version.cmake DESTINATION ${package_dir})

# Not Requires.private, which would make users of the shared library install their headers too.
list(JOIN private_libs " -l" private_libs)
file(RELATIVE_PATH to_includes ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(zpaint.pc.in zpaint.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/zpaint.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(ZPAINT_TOOLS)
  install(TARGETS zpaint_command)
  install(FILES ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/zpaint.html DESTINATION share/zpaint OPTIONAL)
endif()
if(TARGET zpaint_viewer)
  install(TARGETS zpaint_viewer)
endif()
if(ZPAINT_TOOLS AND (NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR))
  add_executable(zpaint_man_page man_page.c)
  set_target_properties(zpaint_man_page PROPERTIES RUNTIME_OUTPUT_DIRECTORY .)
  target_link_libraries(zpaint_man_page PRIVATE zpaint_command_parts)
  add_custom_command(OUTPUT zpaint.1 COMMAND zpaint_man_page zpaint.1 DEPENDS zpaint_man_page)
  add_custom_target(zpaint_manual ALL DEPENDS zpaint.1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/zpaint.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(archives.cmake)
endif()
