// Starts programs in a folder of their own, and on a display of their own. For Linux.
#pragma once

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <vector>

#include "folder.h"

/// It finds a free number, and prints that once it is listening. Keys do not repeat, however late they are let go.
inline const std::vector<std::string> display_server = {"Xvfb",        "-displayfd", "1",   "-screen",  "0",
                                                        "1280x800x24", "-nolisten",  "tcp", "-noreset", "-r"};

/// Its output goes to LOG.out and LOG.err in the folder. It dies with this process. Negative if it cannot start.
inline pid_t spawn_in(const Folder& folder, const std::string& display, const std::vector<std::string>& command,
                      const std::string& log) {
  const pid_t child = fork();
  if (child != 0) return child;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (chdir((folder / "").c_str()) != 0) _exit(126);
  dup2(open((log + ".out").c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600), STDOUT_FILENO);
  dup2(open((log + ".err").c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600), STDERR_FILENO);
  setenv("DISPLAY", display.c_str(), 1);
  setenv("XDG_SESSION_TYPE", "x11", 1);
  unsetenv("WAYLAND_DISPLAY");
  setenv("XDG_STATE_HOME", (folder / "state").c_str(), 1);
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  execvp(words[0], words.data());
  _exit(127);
}

inline int exit_status_of(pid_t process) {
  int status = 0;
  waitpid(process, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

inline void end_process(pid_t& process, int signal) {
  if (process > 0 && ::kill(process, signal) == 0) exit_status_of(process);
  process = 0;
}
