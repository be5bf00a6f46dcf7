include(GNUInstallDirs)

# The binary holds WordNet's data, whose files open with the licence that must go along with it.
file(STRINGS ${WORDNET_DIR}/index.adv licence LIMIT_COUNT 29)
list(TRANSFORM licence REPLACE "^ +[0-9]+ " "")
list(JOIN licence "\n" licence)
file(WRITE ${PROJECT_BINARY_DIR}/WORDNET-LICENSE "${licence}\n")

if(SKBUILD)
  install(TARGETS goldsmith DESTINATION ${SKBUILD_SCRIPTS_DIR})
  install(FILES ${PROJECT_BINARY_DIR}/WORDNET-LICENSE DESTINATION goldsmith)
  return()
endif()

add_custom_command(TARGET goldsmith POST_BUILD
  COMMAND goldsmith completion bash > goldsmith.bash
  COMMAND goldsmith completion fish > goldsmith.fish)
install(TARGETS goldsmith)
install(FILES ${PROJECT_BINARY_DIR}/goldsmith.bash RENAME goldsmith
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${PROJECT_BINARY_DIR}/goldsmith.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
install(FILES README.md CHANGELOG.md ${PROJECT_BINARY_DIR}/WORDNET-LICENSE TYPE DOC)
install(FILES schema/row.schema.json DESTINATION ${CMAKE_INSTALL_DOCDIR}/schema)
install(DIRECTORY docs examples TYPE DOC USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Goldsmith project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Makes and keeps golden test sets for RAG applications")
set(CPACK_PACKAGE_DESCRIPTION "Generates, reviews and versions labelled questions, and gates releases on them.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "poppler-utils, ca-certificates")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git)
include(CPack)
