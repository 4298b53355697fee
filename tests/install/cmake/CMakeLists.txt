cmake_minimum_required(VERSION 3.16)
project(navi_user C)

find_package(navi 0.1 REQUIRED)

add_executable(with_shared horde.c)
target_link_libraries(with_shared PRIVATE navi::navi)

add_executable(with_static horde.c)
target_link_libraries(with_static PRIVATE navi::static)
