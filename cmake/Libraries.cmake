# Everything comes from the system's packages, which scripts/packages.txt lists.
find_package(CLI11 REQUIRED)
find_package(CURL REQUIRED)
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)

find_package(PkgConfig REQUIRED)
pkg_check_modules(git2 REQUIRED IMPORTED_TARGET libgit2)
pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus)
pkg_check_modules(xml2 REQUIRED IMPORTED_TARGET libxml-2.0)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)

# For libraries that ship no usable CMake or pkg-config file.
function(import_libraries target)
  add_library(${target} INTERFACE IMPORTED)
  foreach(name IN LISTS ARGN)
    find_library(LIBRARY_${name} ${name} REQUIRED)
    target_link_libraries(${target} INTERFACE ${LIBRARY_${name}})
  endforeach()
endfunction()

import_libraries(cld2 cld2)
import_libraries(cmark cmark-gfm-extensions cmark-gfm)
import_libraries(csv csv)
import_libraries(deflate deflate)
import_libraries(stemmer stemmer)

find_path(WORDNET_DIR cntlist.rev PATH_SUFFIXES share/wordnet REQUIRED)
