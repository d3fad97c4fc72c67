#pragma once

#include <gtest/gtest.h>

#include "desktop.hpp"

namespace ninekey {

// NOLINTNEXTLINE(misc-multiple-inheritance): so that the tests read as a user's steps
class Addon : public testing::Test, public Desktop {};

}  // namespace ninekey
