#include "desktop.h"

#include <sys/wait.h>

#include <csignal>
#include <thread>

#include "processes.h"
#include "test.h"

namespace {

constexpr std::chrono::seconds patience(120);

std::vector<std::string> moving_to(Desktop::Pixel pixel, std::vector<std::string> events = {}) {
  events.insert(events.end(), {"mousemove", std::to_string(pixel.first), std::to_string(pixel.second)});
  return events;
}

}  // namespace

Desktop::Desktop(const Folder& folder) : folder_(folder) {
  server_ = spawn(display_server, "display");
  wait_until("Xvfb starts; is it installed?", [&] { return has(folder_.read("display.out"), "\n"); });
  display_ = ":" + std::to_string(std::stoi(folder_.read("display.out")));
}

Desktop::~Desktop() {
  end_process(editor_, SIGKILL);
  end_process(server_, SIGTERM);
}

pid_t Desktop::spawn(const std::vector<std::string>& command, const std::string& log) const {
  const pid_t child = spawn_in(folder_, display_, command, log);
  REQUIRE(child > 0);
  return child;
}

void Desktop::read_report() {
  counts_.clear();
  areas_.clear();
  std::istringstream report(folder_.read("report.txt"));
  for (std::string word, name; report >> word && word != "message";) {
    if (Area area; word != "at") {
      report >> counts_[word];
    } else if (report >> area.left >> area.top >> area.right >> area.bottom >> std::ws && std::getline(report, name)) {
      areas_.emplace(name, area);
    }
  }
}

void Desktop::wait_until(const std::string& what, const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  for (read_report(); !condition(); read_report()) {
    const bool editor_ended = editor_ != 0 && waitpid(editor_, nullptr, WNOHANG) != 0;
    const bool server_ended = waitpid(server_, nullptr, WNOHANG) != 0;
    if (editor_ended) editor_ = 0;
    if (server_ended) server_ = 0;
    if (editor_ended || server_ended || std::chrono::steady_clock::now() > deadline)
      FAIL("Waited until " << what << "\n"
                           << folder_.read("display.err") << folder_.read("editor.err") << folder_.read("report.txt"));
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

void Desktop::start(const std::string& argument, const std::string& program) {
  std::filesystem::remove(folder_ / "report.txt");
  std::vector<std::string> command = {program, "--scale", "1", "--report", "report.txt"};
  if (!argument.empty()) command.push_back(argument);
  pauses_sent_ = 0;
  editor_ = spawn(command, "editor");
  wait_until("the editor starts", [&] { return counts_["ready"] == 1; });
  send(moving_to({640, 5}));
}

int Desktop::quit() {
  REQUIRE(exit_status_of(spawn({"xdotool", "key", "ctrl+q"}, "xdotool")) == 0);
  const pid_t editor = std::exchange(editor_, 0);
  int status = 0;
  wait_until("the editor quits", [&] { return waitpid(editor, &status, WNOHANG) != 0; });
  UNSCOPED_INFO(folder_.read("editor.err"));
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

void Desktop::kill() { end_process(editor_, SIGKILL); }

// The display keeps events in order, so once the editor has counted the Pause key it has seen the rest.
void Desktop::send(std::vector<std::string> events) {
  events.insert(events.begin(), "xdotool");
  REQUIRE(exit_status_of(spawn(events, "xdotool")) == 0);
  REQUIRE(exit_status_of(spawn({"xdotool", "key", "Pause"}, "xdotool")) == 0);
  ++pauses_sent_;
  wait_until("the editor deals with " + events.back(),
             [&] { return counts_["pauses"] >= pauses_sent_ && counts_["ready"] == 1; });
}

Area Desktop::area(const std::string& name) {
  wait_until("the editor shows " + name, [&] { return shows(name); });
  return areas_[name];
}

void Desktop::click(Pixel pixel) {
  std::vector<std::string> events = moving_to(pixel);
  events.insert(events.end(), {"click", "1"});
  send(events);
}

void Desktop::scroll_down(Pixel pixel) {
  send(moving_to(pixel));
  send({"click", "5"});
}

void Desktop::hold(const std::vector<Pixel>& pixels) {
  std::vector<std::string> events = moving_to(pixels[0]);
  events.insert(events.end(), {"mousedown", "1"});
  for (const Pixel& pixel : pixels) events = moving_to(pixel, events);
  send(events);
}

void Desktop::let_go() { send({"mouseup", "1"}); }

void Desktop::drag(const std::vector<Pixel>& pixels) {
  hold(pixels);
  let_go();
}

void Desktop::press(const std::string& key) { send({"key", key}); }

void Desktop::enter(const std::string& text) {
  send({"type", "--", text});
  press("Return");
}

void Desktop::enter(const std::string& box, const std::string& text) {
  click(box);
  enter(text);
}
