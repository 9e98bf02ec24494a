// A checkpoint folder: a journal for each board and rule set, and a lock.
#pragma once

#include <map>

#include "solver/checkpoint/journal.hpp"

namespace twixt {

// The journal files in a folder, sorted. None if there is no such folder.
std::vector<std::filesystem::path> journals_in(const std::filesystem::path& folder);

// For a run on one board: throws FileError if the folder has journals, but none of this kind.
void refuse_other_journals(const std::filesystem::path& folder, const JournalKind& kind);

// The right to write to a folder.
class CheckpointFolder {
 public:
  // Makes the folder if need be. Throws FileError if that fails, or another run is writing to it.
  CheckpointFolder(std::filesystem::path path, Notice notice);
  CheckpointFolder(const CheckpointFolder&) = delete;
  CheckpointFolder& operator=(const CheckpointFolder&) = delete;
  ~CheckpointFolder();  // syncs the journals, with a notice if it cannot

  // Opens or makes it on first use. It lives as long as this object.
  Journal& journal(const JournalKind& kind);
  [[nodiscard]] const Notice& notice() const { return notice_; }

 private:
  std::filesystem::path path_;
  Notice notice_;
  OpenFile lock_;
  std::map<JournalKind, Journal> journals_;
};

}  // namespace twixt
