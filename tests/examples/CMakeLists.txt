# The other examples are run by the pages that show them.
add_test(NAME steam_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/steam_test.py)
set_tests_properties(steam_test PROPERTIES TIMEOUT 300 ENVIRONMENT ENTITLED_PROGRAMS=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
