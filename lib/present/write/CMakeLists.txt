zpaint_link(PRIVATE libdeflate)
zpaint_link(PRIVATE cgif)
zpaint_link(PRIVATE libwebpmux)
zpaint_link(PRIVATE libwebp)
