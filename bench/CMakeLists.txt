add_compile_definitions(_GNU_SOURCE)

pkg_check_modules(ASSIMP_PEER IMPORTED_TARGET assimp)
if(ASSIMP_PEER_FOUND)
  add_executable(load_speed load_speed.c load_speed_files.c)
  target_include_directories(load_speed PRIVATE ${PROJECT_SOURCE_DIR}/lib)
  target_link_libraries(load_speed PRIVATE zpaint PkgConfig::ASSIMP_PEER m)
endif()

# The programs that run.py drives.
add_executable(make_scene make_scene.c shapes.c)
target_include_directories(make_scene PRIVATE ${PROJECT_SOURCE_DIR}/lib)
target_link_libraries(make_scene PRIVATE zpaint m)

add_executable(api_stages api_stages.c)
target_include_directories(api_stages PRIVATE ${PROJECT_SOURCE_DIR}/lib)
target_link_libraries(api_stages PRIVATE zpaint)

add_executable(viewer_frames viewer_frames.c)
target_link_libraries(viewer_frames PRIVATE zpaint_viewer_parts)

add_executable(grade_speed grade_speed.c)
target_include_directories(grade_speed PRIVATE ${PROJECT_SOURCE_DIR}/lib)
target_link_libraries(grade_speed PRIVATE zpaint PkgConfig::zpaint_stb m)

add_executable(picture_diff picture_diff.c)
target_link_libraries(picture_diff PRIVATE m)

pkg_check_modules(GL_PEER IMPORTED_TARGET egl gl)
find_library(GL2PS_LIBRARY gl2ps)
if(GL_PEER_FOUND AND GL2PS_LIBRARY)
  add_executable(peer peer/main.c peer/camera.c peer/mesh.c peer/opengl.c peer/plain_cairo.c)
  target_include_directories(peer PRIVATE ${PROJECT_SOURCE_DIR}/lib ${PROJECT_SOURCE_DIR}/lib/include)
  target_link_libraries(peer PRIVATE PkgConfig::GL_PEER ${GL2PS_LIBRARY} PkgConfig::zpaint_cairo
                                     zpaint m)
else()
  message(STATUS "zpaint: EGL, OpenGL or GL2PS is missing, so the peers are left out")
endif()
