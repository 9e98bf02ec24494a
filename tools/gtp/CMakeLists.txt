target_sources(twixt PRIVATE gtp_command.cpp)
