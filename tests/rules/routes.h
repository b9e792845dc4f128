#pragma once

#include <functional>

#include "server/rules/books.h"
#include "tests/model/service.h"

namespace entitled::simulation {

// Which rule answers a call, as in server/rpc/.
struct Route {
  enum class Kind {
    kWrite,
    kWriteAlone,  // It needs a batch to itself.
    kRead,        // What it changes is not saved.
  };

  Kind kind{};
  std::function<model::Answer(rules::Books&, const model::Message&)> rule;
};

// Throws if the simulation has none.
const Route& RouteOf(const model::Message& request);

}  // namespace entitled::simulation
