# Defines ecmath::headers from ecmath_INCLUDE_DIR, and ecmath::ecmath if its libraries are there. If
# not, ecmath_NOT_FOUND_MESSAGE names them. ecmath_SCOPE is GLOBAL or empty.
if(NOT TARGET ecmath::headers)
  add_library(ecmath::headers INTERFACE IMPORTED ${ecmath_SCOPE})
  target_include_directories(ecmath::headers INTERFACE "${ecmath_INCLUDE_DIR}")
  target_compile_features(ecmath::headers INTERFACE cxx_std_20)
endif()
if(TARGET ecmath::ecmath OR "${ecmath_FIND_COMPONENTS}" STREQUAL "headers")
  return()
endif()

set(ecmath_missing "")
find_package(Threads QUIET)
find_package(OpenSSL 3.0 QUIET COMPONENTS Crypto)
find_package(nlohmann_json QUIET)
foreach(ecmath_package Threads OpenSSL nlohmann_json)
  if(NOT ${ecmath_package}_FOUND)
    list(APPEND ecmath_missing ${ecmath_package})
  endif()
endforeach()

find_path(ecmath_boost_INCLUDE_DIR boost/multiprecision/gmp.hpp)
find_path(ecmath_ntl_INCLUDE_DIR NTL/ZZ.h)
find_path(ecmath_mpfr_INCLUDE_DIR mpfr.h)
find_library(ecmath_ntl_LIBRARY ntl)
find_library(ecmath_ecm_LIBRARY ecm)
find_library(ecmath_mpfr_LIBRARY mpfr)
find_library(ecmath_gmp_LIBRARY gmp)
set(ecmath_other_headers
  ${ecmath_boost_INCLUDE_DIR} ${ecmath_ntl_INCLUDE_DIR} ${ecmath_mpfr_INCLUDE_DIR})
set(ecmath_libraries
  ${ecmath_ntl_LIBRARY} ${ecmath_ecm_LIBRARY} ${ecmath_mpfr_LIBRARY} ${ecmath_gmp_LIBRARY})
foreach(ecmath_path IN LISTS ecmath_other_headers ecmath_libraries)
  if(NOT ecmath_path)
    list(APPEND ecmath_missing ${ecmath_path})
  endif()
endforeach()

if(NOT ecmath_missing STREQUAL "")
  set(ecmath_NOT_FOUND_MESSAGE
    "ecmath needs Boost, NTL, GMP-ECM, MPFR, GMP, OpenSSL and nlohmann_json: ${ecmath_missing}")
  return()
endif()

add_library(ecmath::ecmath INTERFACE IMPORTED ${ecmath_SCOPE})
target_include_directories(ecmath::ecmath INTERFACE ${ecmath_other_headers})
target_link_libraries(ecmath::ecmath INTERFACE
  ecmath::headers ${ecmath_libraries} OpenSSL::Crypto nlohmann_json::nlohmann_json Threads::Threads)
if(APPLE)
  target_link_options(ecmath::ecmath INTERFACE "LINKER:-dead_strip_dylibs")
else()
  target_link_options(ecmath::ecmath INTERFACE "LINKER:--as-needed")
endif()
