# The targets `package`, a .deb, and `package_source`, a .tar.gz.
set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The zpaint maintainers")
set(CPACK_PACKAGE_DESCRIPTION
"Draws one scene with the average-z painter's algorithm, a BSP-ordered painter
and a z-buffer, and marks and counts the pixels that each gets wrong. This
package has the command, the C library and its headers.")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
# What linking does not reveal. The headers include cairo.h, and text needs Pango and a font.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libcairo2-dev, libpangocairo-1.0-0, fonts-dejavu-core")
get_property(recommends GLOBAL PROPERTY ZPAINT_RECOMMENDS)
list(JOIN recommends ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
# Runs ldconfig once the library is in place.
file(CONFIGURE OUTPUT triggers CONTENT "activate-noawait ldconfig\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_BINARY_DIR}/triggers)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/finish_archive.cmake)

set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME zpaint-${PROJECT_VERSION})
# Of the top level it takes only what is ours, so no build folder or stray picture gets in.
set(CPACK_SOURCE_INSTALLED_DIRECTORIES "")
foreach(folder .ci bench data docs lib tests tools)
  list(APPEND CPACK_SOURCE_INSTALLED_DIRECTORIES ${PROJECT_SOURCE_DIR}/${folder} /${folder})
endforeach()
set(CPACK_SOURCE_IGNORE_FILES /node_modules/)
set(CPACK_ZPAINT_TOP_FILES CMakeLists.txt README.md .clang-format .clang-tidy .gitignore)
list(TRANSFORM CPACK_ZPAINT_TOP_FILES PREPEND ${PROJECT_SOURCE_DIR}/)
include(CPack)
