# The shared library is linked from the same objects, and shows only what the public headers name.
set(CMAKE_C_VISIBILITY_PRESET hidden)
if(NOT EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  add_compile_options(-fno-semantic-interposition)
endif()

add_library(zpaint STATIC)
add_library(zpaint::zpaint ALIAS zpaint)
target_include_directories(zpaint PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                  PRIVATE .)
target_compile_definitions(zpaint PRIVATE ZP_VERSION="${PROJECT_VERSION}")
target_link_libraries(zpaint PRIVATE $<BUILD_INTERFACE:Threads::Threads> m)

# Links a pkg-config module as PkgConfig::zpaint_MODULE, by which name the packaging knows it.
function(zpaint_link scope requirement)
  string(REGEX REPLACE ">=.*" "" module ${requirement})
  pkg_check_modules(zpaint_${module} REQUIRED IMPORTED_TARGET GLOBAL ${requirement})
  target_link_libraries(zpaint ${scope} PkgConfig::zpaint_${module})
endfunction()
zpaint_link(PUBLIC cairo>=1.16)
zpaint_link(PRIVATE jansson>=2.14)

# Every C file in a module belongs to the library, but for kernels, which are built once for each
# instruction set. A module's own CMakeLists.txt adds what only it needs.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "_kernel\\.c$|/load/assimp/child/[^/]*$")
target_sources(zpaint PRIVATE ${sources})

file(GLOB_RECURSE kernels CONFIGURE_DEPENDS *_kernel.c)
function(zpaint_add_kernels lanes)
  add_library(zpaint_kernels_${lanes} OBJECT ${kernels})
  target_include_directories(zpaint_kernels_${lanes} PRIVATE include .)
  target_compile_definitions(zpaint_kernels_${lanes} PRIVATE ZP_LANES=${lanes})
  # Loops with a choice in them vectorise only if comparing floats cannot trap.
  target_compile_options(zpaint_kernels_${lanes} PRIVATE -fno-trapping-math ${ARGN})
  target_link_libraries(zpaint_kernels_${lanes} PRIVATE PkgConfig::zpaint_cairo)
  target_sources(zpaint PRIVATE $<TARGET_OBJECTS:zpaint_kernels_${lanes}>)
  set_property(TARGET zpaint APPEND PROPERTY KERNELS $<TARGET_OBJECTS:zpaint_kernels_${lanes}>)
endfunction()
zpaint_add_kernels(1 -fno-tree-vectorize)
# Without this, WebAssembly converts floats to integers a lane at a time.
zpaint_add_kernels(4 $<$<BOOL:${EMSCRIPTEN}>:-mnontrapping-fptoint>)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  zpaint_add_kernels(8 -mavx2)
  zpaint_add_kernels(16 -mavx512f -mavx512vl -mavx512dq -mavx512bw -mprefer-vector-width=512)
endif()

# Appends `text` as a C string to the variable named by `header`.
function(zpaint_define_string header name text)
  string(HEX "${text}" digits)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${digits}")
  set(${header} "${${header}}#define ${name} \"${escaped}\"\n" PARENT_SCOPE)
endfunction()

# Compiles text files in: after #include "HEADER", player.js is the C string PLAYER_JS. A scene
# such as cards.json also gives its caption, as CARDS_JSON_CAPTION.
function(zpaint_embed_files header)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  set(strings "")
  foreach(path IN LISTS ARGN)
    get_filename_component(name ${path} NAME)
    string(MAKE_C_IDENTIFIER ${name} name)
    string(TOUPPER ${name} name)
    file(READ ${path} text)
    zpaint_define_string(strings ${name} "${text}")
    if(name MATCHES "_JSON$")
      string(JSON caption GET "${text}" caption)
      zpaint_define_string(strings ${name}_CAPTION "${caption}")
    endif()
  endforeach()
  file(CONFIGURE OUTPUT generated/${header} CONTENT "${strings}")
endfunction()
target_include_directories(zpaint PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

file(GLOB modules CONFIGURE_DEPENDS */*/CMakeLists.txt)
foreach(module IN LISTS modules)
  include(${module})
endforeach()
