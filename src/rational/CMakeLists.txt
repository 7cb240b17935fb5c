hannan_folder(USES io)
