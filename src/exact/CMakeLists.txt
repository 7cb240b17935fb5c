hannan_folder(USES solver HEADERS exact.h)
