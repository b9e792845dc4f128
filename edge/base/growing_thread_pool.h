#pragma once

#include <atomic>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace entitled::edge {

// A thread pool that starts a thread only when all that it has are busy. Its destructor finishes the jobs.
// Thread-safe.
class GrowingThreadPool {
 public:
  explicit GrowingThreadPool(int max_threads) : max_threads_(max_threads) {}
  ~GrowingThreadPool() { keep_running_.reset(); }

  template <typename Job>
  void Run(Job job) {
    {
      const std::lock_guard lock(mutex_);
      if (++unfinished_jobs_ > std::ssize(threads_) && std::ssize(threads_) < max_threads_) {
        threads_.emplace_back([this] { jobs_.run(); });
      }
    }
    boost::asio::post(jobs_, [this, job = std::move(job)] {
      job();
      --unfinished_jobs_;
    });
  }

 private:
  const int max_threads_;
  boost::asio::io_context jobs_;
  boost::asio::executor_work_guard<boost::asio::io_context::executor_type> keep_running_{
      jobs_.get_executor()};
  std::atomic<int> unfinished_jobs_ = 0;
  std::mutex mutex_;
  std::vector<std::jthread> threads_;
};

}  // namespace entitled::edge
