#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>
#include <vector>

#include "common/tls_files.h"
#include "tests/support/server.h"

// Ways to watch a server from outside.
namespace entitled::test {

// What the standard health service says: "SERVING", "NOT_SERVING" or "no answer".
std::string Health(const std::string& address, const TlsFiles& tls = {});

// The options of a server whose metrics Scrape can read.
ServerOptions WithMetrics();
std::string Scrape(const Server& server);

// The sum of the samples in a scrape whose name and labels start with `series`.
double MetricSum(const std::string& scrape, const std::string& series);

// The most memory that a process has ever had resident.
int64_t PeakMemoryMiB(pid_t pid);

// The TCP ports that a process listens on.
std::vector<int> ListeningPorts(pid_t pid);

// The port of HOST:PORT.
int PortOf(const std::string& address);

}  // namespace entitled::test
