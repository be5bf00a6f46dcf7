find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/fuzz/")
add_executable(goldsmith_tests ${sources})
target_include_directories(goldsmith_tests PRIVATE .)
target_link_libraries(goldsmith_tests PRIVATE goldsmith_dataset GTest::gmock_main PkgConfig::zip)
target_compile_options(goldsmith_tests PRIVATE -O0)  # Assertions take long to optimise.
set_source_files_properties(support/workspace.cpp PROPERTIES COMPILE_DEFINITIONS
  "GOLDSMITH_BINARY=\"$<TARGET_FILE:goldsmith>\";GOLDSMITH_SOURCE=\"${PROJECT_SOURCE_DIR}\"")
add_dependencies(goldsmith_tests goldsmith)
gtest_discover_tests(goldsmith_tests PROPERTIES TIMEOUT 120)

# Every build compiles it, so that it does not rot. Only scripts/sanitize links it.
add_library(fuzz_parsers OBJECT fuzz/parsers.cpp)
target_link_libraries(fuzz_parsers PUBLIC goldsmith_dataset)
if(GOLDSMITH_SANITIZE MATCHES fuzzer)
  add_executable(fuzz $<TARGET_OBJECTS:fuzz_parsers>)
  target_link_libraries(fuzz PRIVATE goldsmith_dataset -fsanitize=fuzzer)
endif()

# Two types of one name link without a word and then crash, unless some file includes both.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${LAYER_HEADERS})
list(TRANSFORM headers REPLACE ".+" "#include \"\\0\"\n")
list(JOIN headers "" includes)
file(CONFIGURE OUTPUT all_headers.cpp CONTENT "${includes}")
add_library(all_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/all_headers.cpp)
target_link_libraries(all_headers PRIVATE goldsmith_cli PkgConfig::xml2)

# The system's interpreter, since scripts/test installs pytest and the rest with apt.
file(GLOB python_tests CONFIGURE_DEPENDS python/test_*.py)
foreach(file IN LISTS python_tests)
  get_filename_component(name ${file} NAME_WE)
  add_test(NAME Python.${name} COMMAND /usr/bin/python3 -m pytest -q -p no:cacheprovider ${file})
  set_tests_properties(Python.${name} PROPERTIES TIMEOUT 600 ENVIRONMENT
    "GOLDSMITH=$<TARGET_FILE:goldsmith>;PYTHONPATH=${PROJECT_SOURCE_DIR}/python;PYTHONDONTWRITEBYTECODE=1")
endforeach()
