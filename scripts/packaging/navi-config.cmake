# find_package(navi) gives navi::navi, the shared library where the platform has one, and navi::static.
if(TARGET navi::navi)
  return()
endif()
get_filename_component(_navi_root "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

add_library(navi::static STATIC IMPORTED)
set_target_properties(navi::static PROPERTIES
  IMPORTED_LOCATION "${_navi_root}/lib/libnavi.a"
  INTERFACE_INCLUDE_DIRECTORIES "${_navi_root}/include"
  INTERFACE_LINK_LIBRARIES "@SYSTEM_LIBRARIES@")

if("@SHARED@" STREQUAL "")
  add_library(navi::navi INTERFACE IMPORTED)
  set_target_properties(navi::navi PROPERTIES INTERFACE_LINK_LIBRARIES navi::static)
else()
  add_library(navi::navi SHARED IMPORTED)
  set_target_properties(navi::navi PROPERTIES
    IMPORTED_LOCATION "${_navi_root}/@SHARED@"
    INTERFACE_INCLUDE_DIRECTORIES "${_navi_root}/include")
  if(WIN32)
    set_target_properties(navi::navi PROPERTIES IMPORTED_IMPLIB "${_navi_root}/lib/navi.lib")
  endif()
endif()
unset(_navi_root)
