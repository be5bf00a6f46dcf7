# add_layer(<folder> [USES <layer>...] [LIBRARIES <target>...])
#
# Builds a folder as the library goldsmith_<folder>. Its include path holds a link to that folder
# alone, so including a layer that it does not use fails to compile.
function(add_layer name)
  cmake_parse_arguments(LAYER "" "" "USES;LIBRARIES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(goldsmith_${name} STATIC ${sources})
  set(LAYER_HEADERS ${LAYER_HEADERS} ${PROJECT_SOURCE_DIR}/${name}/*.h PARENT_SCOPE)

  set(view ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${view})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${name} ${view}/${name} SYMBOLIC)
  target_include_directories(goldsmith_${name} PUBLIC ${view})

  list(TRANSFORM LAYER_USES PREPEND goldsmith_)
  target_link_libraries(goldsmith_${name} PUBLIC ${LAYER_USES} PRIVATE ${LAYER_LIBRARIES})
endfunction()
