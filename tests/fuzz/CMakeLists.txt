# A libFuzzer program for each reader; see docs/formats.md. They get their own, instrumented build
# of the few modules that reading needs, without Assimp.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lib/core/base/*.c
     ${PROJECT_SOURCE_DIR}/lib/core/scene/*.c ${PROJECT_SOURCE_DIR}/lib/core/load/*.c)
list(FILTER sources EXCLUDE REGEX "/load/assimp/child/[^/]*$")
add_library(fuzzed STATIC ${sources})
target_include_directories(fuzzed PUBLIC ${PROJECT_SOURCE_DIR}/lib ${PROJECT_SOURCE_DIR}/lib/include)
target_compile_definitions(fuzzed PRIVATE ZP_VERSION="${PROJECT_VERSION}" ZP_PANGO_LIBRARY="")
target_compile_options(fuzzed PUBLIC -g -O1 -fsanitize=fuzzer-no-link,address,undefined
                                     -fno-sanitize-recover=all)
target_link_options(fuzzed PUBLIC -fsanitize=fuzzer,address,undefined -Wl,--wrap=open)
pkg_check_modules(FUZZED REQUIRED IMPORTED_TARGET pangocairo jansson expat libdeflate stb glu libwebp)
target_link_libraries(fuzzed PUBLIC PkgConfig::FUZZED Threads::Threads m)

add_custom_target(fuzzers)
foreach(reader triangle_list obj mtl ply stl off dxf 3mf json gltf ppm)
  add_executable(fuzz_${reader} fuzz_reader.c)
  target_compile_definitions(fuzz_${reader} PRIVATE READER="${reader}")
  target_link_libraries(fuzz_${reader} PRIVATE fuzzed)
  add_dependencies(fuzzers fuzz_${reader})
endforeach()
