zpaint_link(PRIVATE libdeflate)
target_link_libraries(zpaint PRIVATE resolv) # for b64_ntop
zpaint_link(PRIVATE cgif)
zpaint_link(PRIVATE libwebpmux)
zpaint_link(PRIVATE libwebp)
