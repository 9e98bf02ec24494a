pkg_check_modules(httplib QUIET IMPORTED_TARGET cpp-httplib)
if(httplib_FOUND)
  target_link_libraries(twixt PRIVATE PkgConfig::httplib)
else()
  find_package(httplib REQUIRED)
  target_link_libraries(twixt PRIVATE httplib::httplib)
endif()

target_sources(twixt PRIVATE access.cpp analysis.cpp connection.cpp http_server.cpp page_files.cpp query.cpp
                             relinking.cpp routes.cpp search_pool.cpp serve_command.cpp)
target_compile_definitions(twixt PRIVATE TWIXT_VERSION="${PROJECT_VERSION}")
# Its macros are kept from the other commands, and optimising it would only take time.
set_source_files_properties(http_server.cpp TARGET_DIRECTORY twixt PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                                                                              COMPILE_OPTIONS -O0)

# The page becomes string literals. This happens while configuring, so that linters need no build.
set(type.html "text/html; charset=utf-8")
set(type.css "text/css; charset=utf-8")
set(type.js "text/javascript; charset=utf-8")
set(type.svg "image/svg+xml")
set(entries "")
foreach(file IN ITEMS index.html style.css icon.svg address.js api.js board.js dom.js explorer.js main.js panel.js
                      verdict.js)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/${file})
  cmake_path(GET file EXTENSION extension)
  file(READ page/${file} text)
  string(APPEND entries "{\"/${file}\", \"${type${extension}}\", R\"page(${text})page\"},\n")
endforeach()
file(CONFIGURE OUTPUT embedded/explorer_page.inc CONTENT "@entries@" @ONLY)
target_include_directories(twixt PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
