# `cpack` makes a .deb of the command, the library and its headers.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Hannan authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "No-regret learning and zero-sum games")
set(CPACK_PACKAGE_DESCRIPTION
    "The hannan command, and the C++ library for find_package(hannan).")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The library is static, so a program that links it needs these too.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libfmt-dev, libgmp-dev, libhwy-dev, libicu-dev, libtbb-dev")
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
include(CPack)
