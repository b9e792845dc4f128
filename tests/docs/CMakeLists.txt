# One test for each page that has an example to run.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/*.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
foreach(page IN LISTS pages)
  file(STRINGS ${page} examples REGEX "^```console$")
  if(examples)
    cmake_path(GET page STEM name)
    add_test(NAME docs.${name}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run_page.py ${page} --programs ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
    set_tests_properties(docs.${name} PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endforeach()
