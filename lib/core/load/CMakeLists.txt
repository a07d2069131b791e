zpaint_link(PRIVATE stb)

# Assimp is not linked but loaded when a file needs it, so only its headers and name matter here.
option(ZPAINT_ASSIMP "Read FBX, Collada, 3MF and more, if Assimp is installed" ON)
if(ZPAINT_ASSIMP)
  pkg_check_modules(zpaint_assimp assimp>=5.1)
endif()
if(ZPAINT_ASSIMP AND zpaint_assimp_FOUND)
  file(GLOB child_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/assimp/child/*.c)
  target_sources(zpaint PRIVATE ${child_sources})
  string(REGEX MATCH "^[0-9]+" assimp_major ${zpaint_assimp_VERSION})
  target_compile_definitions(zpaint PRIVATE
    ZP_ASSIMP_LIBRARY="libassimp.$<IF:$<PLATFORM_ID:Darwin>,${assimp_major}.dylib,so.${assimp_major}>")
  target_include_directories(zpaint SYSTEM PRIVATE ${zpaint_assimp_INCLUDE_DIRS})
  target_link_libraries(zpaint PRIVATE ${CMAKE_DL_LIBS})
  set_property(GLOBAL APPEND PROPERTY ZPAINT_RECOMMENDS libassimp${assimp_major})
else()
  message(STATUS "zpaint: without Assimp, so FBX, Collada, 3MF and glTF with Draco will not open")
endif()
