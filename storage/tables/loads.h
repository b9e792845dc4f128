#pragma once

#include <vector>

#include "storage/postgres/session.h"
#include "storage/records/working_set.h"

namespace entitled::storage {

// The statements that fetch what `set` has missed, and put the rows into it. If they fail, the set is of no
// further use. `with_ctids` also loads where the rows of the busiest tables lie.
std::vector<Statement> LoadStatements(WorkingSet& set, bool with_ctids);

}  // namespace entitled::storage
