// Runs the real editor on a display of its own, and works it with real mouse and keyboard events. It never waits for a
// time: each action returns once the editor reports that it has dealt with it.
#pragma once

#include <sys/types.h>

#include <functional>
#include <map>
#include <vector>

#include "folder.h"

struct Area {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  /// By shares of its width and height, which may be outside it.
  std::pair<int, int> at(double across, double down) const {
    return {left + static_cast<int>((right - left) * across), top + static_cast<int>((bottom - top) * down)};
  }
};

class Desktop {
 public:
  using Pixel = std::pair<int, int>;

  /// The editor runs in `folder`, and keeps its state there.
  explicit Desktop(const Folder& folder);
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;
  ~Desktop();

  void start(const std::string& argument = {}, const std::string& program = SUPPLE_EDITOR);
  /// Presses Ctrl+Q, and returns the exit status.
  int quit();
  void kill();

  bool shows(const std::string& name) const { return areas_.contains(name); }
  Area area(const std::string& name);
  void click(const std::string& name) { click(area(name).at(0.5, 0.5)); }
  void click(Pixel pixel);
  void scroll_down(Pixel pixel);
  /// Drags, and keeps the button down.
  void hold(const std::vector<Pixel>& pixels);
  void let_go();
  void drag(const std::vector<Pixel>& pixels);
  /// As xdotool names it, such as "ctrl+s".
  void press(const std::string& key);
  /// Into the box that has the keyboard, and then Enter.
  void enter(const std::string& text);
  void enter(const std::string& box, const std::string& text);

  /// Fails the test if it does not come true in a long while, or the editor ends.
  void wait_until(const std::string& what, const std::function<bool()>& condition);

 private:
  pid_t spawn(const std::vector<std::string>& command, const std::string& log) const;
  void send(std::vector<std::string> events);
  void read_report();

  const Folder& folder_;
  std::string display_;
  pid_t server_ = 0;
  pid_t editor_ = 0;
  int pauses_sent_ = 0;
  std::map<std::string, int> counts_;
  std::map<std::string, Area> areas_;
};
