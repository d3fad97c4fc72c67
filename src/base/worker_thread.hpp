// A thread for a few milliseconds of work.
#pragma once

#include <pthread.h>
#include <sched.h>

#include <future>
#include <utility>

namespace ninekey {

/// Runs a task on another CPU. A scheduler may queue a new thread behind its creator and balance
/// the load only after such a task has ended, so the creator's CPU is excluded until it waits. Use
/// from the creating thread only.
class WorkerThread {
public:
    /// If no thread can be created, `wait` runs the task.
    explicit WorkerThread(std::packaged_task<void()> task)
        : task_(std::move(task)), result_(task_.get_future()) {
        pthread_attr_t attributes;
        if (pthread_attr_init(&attributes) != 0) return;
        exclude_current_cpu(attributes);
        is_started_ = pthread_create(&thread_, &attributes, run_task, this) == 0;
        pthread_attr_destroy(&attributes);
    }
    WorkerThread(const WorkerThread&) = delete;
    WorkerThread& operator=(const WorkerThread&) = delete;
    ~WorkerThread() { join(); }

    /// Rethrows the task's exception. Call it at most once.
    void wait() {
        if (!is_started_) task_();
        join();
        result_.get();
    }

private:
    static void* run_task(void* worker) {
        static_cast<WorkerThread*>(worker)->task_();
        return nullptr;
    }

    static void exclude_current_cpu([[maybe_unused]] pthread_attr_t& attributes) {
#ifdef __GLIBC__
        cpu_set_t cpus;
        const int current_cpu = sched_getcpu();
        if (current_cpu < 0 || sched_getaffinity(0, sizeof cpus, &cpus) != 0) return;
        CPU_CLR(static_cast<unsigned>(current_cpu), &cpus);
        if (CPU_COUNT(&cpus) > 0) pthread_attr_setaffinity_np(&attributes, sizeof cpus, &cpus);
#endif
    }

    void join() {
        if (!std::exchange(is_started_, false)) return;
#ifdef __GLIBC__
        // If the other CPUs are busy, the task can now finish on this one.
        cpu_set_t cpus;
        if (sched_getaffinity(0, sizeof cpus, &cpus) == 0)
            pthread_setaffinity_np(thread_, sizeof cpus, &cpus);
#endif
        pthread_join(thread_, nullptr);
    }

    std::packaged_task<void()> task_;
    std::future<void> result_;
    pthread_t thread_{};
    bool is_started_ = false;
};

}  // namespace ninekey
