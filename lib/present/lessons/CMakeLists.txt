set(player ${CMAKE_CURRENT_LIST_DIR}/player/player)
zpaint_embed_files(player_files.h ${player}.html ${player}.css ${player}.js)
