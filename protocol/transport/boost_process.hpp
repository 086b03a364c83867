#pragma once

// The first version of Boost.Process needs no compiled library. From Boost 1.86 on it has a folder of its
// own.
#define BOOST_PROCESS_USE_STD_FS
#if __has_include(<boost/process/v1.hpp>)
#include <boost/process/v1.hpp>
#include <boost/process/v1/extend.hpp>
namespace bp = boost::process::v1;
#else
#include <boost/process.hpp>
#include <boost/process/extend.hpp>
namespace bp = boost::process;
#endif
