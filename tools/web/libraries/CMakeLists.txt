# The libraries that zpaint links, for WebAssembly: only the files that it needs of each, from the
# sources that `fetch` left in SOURCES. Their own build systems would take minutes to configure.
# It installs one archive, the headers, their pkg-config files and their licences.
cmake_minimum_required(VERSION 3.21)
project(zpaint_web_libraries LANGUAGES C)

set(generated ${PROJECT_BINARY_DIR}/generated)
add_compile_options(-O2 -msimd128 -ffp-contract=off -w)
include_directories(config ${generated} ${SOURCES}/zlib ${SOURCES}/libpng1.6 ${SOURCES}/pixman/pixman
                    ${SOURCES}/freetype/include)
add_library(zpaint_libraries STATIC)
install(TARGETS zpaint_libraries)

# FILES, HEADERS and LICENCE are patterns in the package's folder. Files that match EXCEPT are left
# out. MODULE is the name that pkg-config knows it by, if zpaint asks for it.
function(add_package name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "MODULE;EXCEPT;HEADER_FOLDER"
                        "FILES;HEADERS;LICENCE;INCLUDES;DEFINES")
  foreach(list FILES HEADERS LICENCE INCLUDES)
    list(TRANSFORM arg_${list} PREPEND ${SOURCES}/${name}/)
  endforeach()
  file(GLOB files ${arg_FILES})
  if(arg_EXCEPT)
    list(FILTER files EXCLUDE REGEX "(${arg_EXCEPT})[^/]*$")
  endif()
  add_library(${name} OBJECT ${files})
  target_include_directories(${name} PRIVATE ${arg_INCLUDES})
  target_compile_definitions(${name} PRIVATE ${arg_DEFINES})
  target_sources(zpaint_libraries PRIVATE $<TARGET_OBJECTS:${name}>)

  file(GLOB headers ${arg_HEADERS} "")
  install(FILES ${headers} DESTINATION include/${arg_HEADER_FOLDER})
  install(FILES ${arg_LICENCE} DESTINATION licences/${name})
  if(arg_MODULE)
    file(WRITE ${generated}/${arg_MODULE}.pc "Name: ${name}\nDescription:\nVersion: 99\n"
         "Cflags: -I${CMAKE_INSTALL_PREFIX}/include\n"
         "Libs: ${CMAKE_INSTALL_PREFIX}/lib/libzpaint_libraries.a\n")
    install(FILES ${generated}/${arg_MODULE}.pc DESTINATION lib/pkgconfig)
  endif()
endfunction()

add_package(cairo MODULE cairo FILES src/cairo*.c LICENCE COPYING COPYING-MPL-1.1
  EXCEPT "cairo-(cogl|directfb|egl|gl-|glx|image-mask|os2|quartz|script|tee|vg|wgl|xcb|xlib|xml)"
  HEADERS src/cairo.h src/cairo-deprecated.h src/cairo-version.h src/cairo-ft.h src/cairo-pdf.h
          src/cairo-ps.h src/cairo-svg.h
  DEFINES HAVE_CONFIG_H)
target_include_directories(cairo BEFORE PRIVATE config/cairo)

# Cairo asks only whether pixman is new enough.
set(PIXMAN_VERSION_MAJOR 0)
set(PIXMAN_VERSION_MINOR 42)
set(PIXMAN_VERSION_MICRO 0)
configure_file(${SOURCES}/pixman/pixman/pixman-version.h.in ${generated}/pixman-version.h)
add_package(pixman FILES pixman/*.c LICENCE COPYING
  EXCEPT "pixman-(arm-|mips-|mmx|region\\.|rvv|sse2|ssse3|vmx)" DEFINES PACKAGE=pixman PIXMAN_NO_TLS)

add_package(freetype MODULE freetype2 LICENCE docs/FTL.TXT
  FILES src/base/ftbase.c src/base/ftbitmap.c src/base/ftdebug.c src/base/ftinit.c src/base/ftmm.c
        src/base/ftsynth.c src/base/ftsystem.c src/gzip/ftgzip.c src/psnames/psnames.c
        src/sfnt/sfnt.c src/smooth/smooth.c src/truetype/truetype.c
  DEFINES FT2_BUILD_LIBRARY FT_CONFIG_OPTION_SYSTEM_ZLIB "FT_CONFIG_MODULES_H=<freetype_modules.h>")
install(DIRECTORY ${SOURCES}/freetype/include/ TYPE INCLUDE)

configure_file(${SOURCES}/libpng1.6/scripts/pnglibconf.h.prebuilt ${generated}/pnglibconf.h COPYONLY)
add_package(libpng1.6 FILES png*.c EXCEPT "pngtest|pngpread" LICENCE LICENSE)
add_package(zlib FILES *.c EXCEPT "gz|infback" LICENCE README)

set(json_inline inline)
foreach(feature long_long localeconv atomic_builtins sync_builtins)
  set(json_have_${feature} 1)
endforeach()
configure_file(${SOURCES}/jansson/src/jansson_config.h.in ${generated}/jansson_config.h)
file(CONFIGURE OUTPUT ${generated}/jansson_private_config.h CONTENT "")
install(FILES ${generated}/jansson_config.h config/cairo-features.h TYPE INCLUDE)
add_package(jansson MODULE jansson FILES src/*.c HEADERS src/jansson.h LICENCE LICENSE
  DEFINES HAVE_STDINT_H HAVE_UNISTD_H)

add_package(expat MODULE expat FILES expat/lib/x*.c expat/lib/*urandom.c EXCEPT "_impl|_ns"
  LICENCE expat/COPYING HEADERS expat/lib/expat*.h)
add_package(libdeflate MODULE libdeflate FILES lib/*.c HEADERS libdeflate.h LICENCE COPYING INCLUDES .)
add_package(libwebp MODULE libwebp FILES src/dec/*.c src/dsp/*.c src/utils/*.c LICENCE COPYING
  EXCEPT "_(mips|msa|neon|sse)|/enc|_enc|cost|ssim|writer" INCLUDES .
  HEADERS src/webp/*.h HEADER_FOLDER webp)
add_package(libglu MODULE glu FILES src/libtess/*.c src/libutil/error.c src/libutil/glue.c
  EXCEPT priorityq-heap LICENCE src/libtess/tess.h INCLUDES include src/include)

# stb is headers alone, so the installed package is its source.
find_file(stb_image stb_image.h PATHS /usr/include/stb NO_CMAKE_FIND_ROOT_PATH REQUIRED)
configure_file(${stb_image} ${SOURCES}/stb/stb_image.h COPYONLY)
configure_file(${stb_image} ${SOURCES}/stb/stb_image.c COPYONLY)
configure_file(/usr/share/doc/libstb-dev/copyright ${SOURCES}/stb/copyright COPYONLY)
add_package(stb MODULE stb FILES stb_image.c HEADERS stb_image.h LICENCE copyright
  DEFINES STB_IMAGE_IMPLEMENTATION)
