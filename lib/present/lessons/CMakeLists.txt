set(player ${CMAKE_CURRENT_LIST_DIR}/player)
zpaint_embed_files(player_files.h ${player}/player.html ${player}/player.css ${player}/player.js
                   ${player}/slide.css ${player}/slide.js)
