hannan_folder(USES kernels linalg HEADERS computed_game.h)
