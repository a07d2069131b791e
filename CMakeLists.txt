cmake_minimum_required(VERSION 3.21)
project(zpaint VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Shows, explains and measures hidden-surface removal")

option(ZPAINT_TOOLS "Build the zpaint command" ON)
option(ZPAINT_INSTALL "Build the shared library and man page, and install" ${PROJECT_IS_TOP_LEVEL})
option(ZPAINT_TESTS "Build the tests (needs cmocka)" ${PROJECT_IS_TOP_LEVEL})
option(ZPAINT_BENCH "Build the programs in bench/" OFF)
option(ZPAINT_WERROR "Treat warnings as errors" OFF)
option(ZPAINT_SANITIZE "Build with ASan and UBSan" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                      $<$<BOOL:${ZPAINT_WERROR}>:-Werror>)
  # Whole-number constants are enums, and are exact as floats too.
  add_compile_options($<$<C_COMPILER_ID:Clang,AppleClang>:-Wno-enum-float-conversion>)
else()
  # A parent that names no build type still gets a fast library.
  add_compile_options("$<$<CONFIG:>:-O3;-DNDEBUG>")
endif()
if(ZPAINT_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -g)
  add_link_options(-fsanitize=address,undefined)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_compile_definitions(_XOPEN_SOURCE=700) # POSIX alone, but in lib/core/base/platform.c
# Exact arithmetic whatever flags came before, and no fused multiply-add, so that every instruction
# set rounds alike.
add_compile_options(-fno-fast-math -ffp-contract=off -fno-math-errno)
if(EMSCRIPTEN)
  add_compile_options(-msimd128)
endif()

include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

add_subdirectory(lib)
if(ZPAINT_SANITIZE)
  target_sources(zpaint INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/tests/sanitizer_settings.c>)
endif()
if(ZPAINT_TOOLS)
  add_subdirectory(tools)
endif()
if(ZPAINT_INSTALL AND NOT ZPAINT_SANITIZE)
  add_subdirectory(tools/packaging)
endif()

if(ZPAINT_TESTS AND ZPAINT_TOOLS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(ZPAINT_BENCH)
  add_subdirectory(bench)
endif()
