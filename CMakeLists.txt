cmake_minimum_required(VERSION 3.22)
project(goldsmith VERSION 0.1.0 LANGUAGES CXX)

option(GOLDSMITH_TESTS "Build the tests" ON)
option(GOLDSMITH_WERROR "Treat compiler warnings as errors" OFF)
set(GOLDSMITH_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize")

include(cmake/Toolchain.cmake)
include(cmake/Libraries.cmake)
include(cmake/Layers.cmake)

# The architecture: a layer can include only the layers that it USES, and those that they use.
add_layer(base LIBRARIES fmt::fmt OpenSSL::Crypto PkgConfig::xxhash Threads::Threads)
add_layer(schema USES base LIBRARIES nlohmann_json::nlohmann_json simdjson::simdjson PkgConfig::toml)
add_layer(text USES schema LIBRARIES ICU::uc ICU::i18n PkgConfig::re2 stemmer cld2 csv)
add_layer(llm USES text LIBRARIES CURL::libcurl)
add_layer(traces USES llm LIBRARIES ZLIB::ZLIB OpenSSL::Crypto PkgConfig::toml)
add_layer(store USES schema LIBRARIES PkgConfig::git2 SQLite::SQLite3 OpenSSL::Crypto deflate)
add_layer(generator USES llm LIBRARIES cmark PkgConfig::xml2 PkgConfig::zip)
add_layer(scoring USES generator traces LIBRARIES PkgConfig::toml)
add_layer(dataset USES scoring store LIBRARIES PkgConfig::xlsxwriter)
add_layer(cli USES dataset LIBRARIES CLI11::CLI11 PkgConfig::httplib OpenSSL::Crypto)

target_link_libraries(goldsmith_base PUBLIC fmt::fmt tsl::robin_map)
target_link_libraries(goldsmith_schema PUBLIC nlohmann_json::nlohmann_json)
set_source_files_properties(base/version.cpp PROPERTIES
  COMPILE_DEFINITIONS GOLDSMITH_VERSION="${PROJECT_VERSION}")
set_source_files_properties(generator/english/wordnet.cpp PROPERTIES
  COMPILE_DEFINITIONS WORDNET_DIR="${WORDNET_DIR}")
if(GOLDSMITH_SANITIZE MATCHES undefined)  # hnswlib packs its labels without alignment.
  set_source_files_properties(text/nearest.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=alignment)
endif()
file(GLOB prompts generator/model/prompts/*.txt)
set_source_files_properties(generator/model/prompts.cpp PROPERTIES OBJECT_DEPENDS "${prompts}"
  COMPILE_DEFINITIONS PROMPTS_DIR="${PROJECT_SOURCE_DIR}/generator/model/prompts")
file(GLOB page cli/review/page/*)
set_source_files_properties(cli/review/server.cpp PROPERTIES OBJECT_DEPENDS "${page}"
  COMPILE_DEFINITIONS PAGE_DIR="${PROJECT_SOURCE_DIR}/cli/review/page")

add_executable(goldsmith cli/main.cpp)
if(NOT GOLDSMITH_SANITIZE)  # Sanitizers bring their own allocator.
  target_link_libraries(goldsmith PRIVATE PkgConfig::jemalloc)  # Saves a seventh on large datasets.
endif()
target_link_libraries(goldsmith PRIVATE goldsmith_cli)
include(cmake/Install.cmake)

if(GOLDSMITH_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_executable(near_duplicates bench/near_duplicates.cpp)
  target_link_libraries(near_duplicates PRIVATE goldsmith_text)
endif()
