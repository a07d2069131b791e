file(GLOB report_files CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/report/*.js)
set(report ${CMAKE_CURRENT_LIST_DIR}/report/report)
zpaint_embed_files(report_files.h ${report}.html ${report}.css ${report_files})
