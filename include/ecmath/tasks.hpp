// Every command of the tool as one call: result = tasks::NAME(request, options).
#pragma once

#include <ecmath/tasks/check.hpp>
#include <ecmath/tasks/classpoly.hpp>
#include <ecmath/tasks/cm.hpp>
#include <ecmath/tasks/constants.hpp>
#include <ecmath/tasks/convert.hpp>
#include <ecmath/tasks/count.hpp>
#include <ecmath/tasks/extend.hpp>
#include <ecmath/tasks/field.hpp>
#include <ecmath/tasks/generate.hpp>
#include <ecmath/tasks/genus2.hpp>
#include <ecmath/tasks/info.hpp>
#include <ecmath/tasks/isogenies.hpp>
#include <ecmath/tasks/ladder.hpp>
#include <ecmath/tasks/log.hpp>
#include <ecmath/tasks/messages.hpp>
#include <ecmath/tasks/modpoly.hpp>
#include <ecmath/tasks/mul.hpp>
#include <ecmath/tasks/pairing.hpp>
#include <ecmath/tasks/points.hpp>
#include <ecmath/tasks/prove.hpp>
#include <ecmath/tasks/traces.hpp>
#include <ecmath/tasks/weak.hpp>
