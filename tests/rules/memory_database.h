#pragma once

#include <string>
#include <vector>

#include "tests/model/dice.h"
#include "tests/rules/memory_tables.h"

// Does for a working set what storage/tables/ does, without PostgreSQL. Each function throws, saying why,
// where PostgreSQL would refuse or where it has no answer.
namespace entitled::simulation {

// Loads what the last run missed. With dice it loads only a random part, though never a child without the
// parent that was missed with it. The rest is missed again.
void LoadMissed(const MemoryTables& tables, storage::WorkingSet& set, model::Dice* dice);

// Loads every row that a rule can change, asked for or not.
void LoadEverything(const MemoryTables& tables, storage::WorkingSet& set);

void Save(storage::WorkingSet& set, MemoryTables& tables);

// Names the tables that differ. It passes over what depends on how the operations were batched: versions,
// which transaction lies in its purchase's row, and where the feed's runs end.
std::vector<std::string> TablesThatDiffer(MemoryTables first, MemoryTables second);

}  // namespace entitled::simulation
