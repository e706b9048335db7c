#pragma once

#include <stdexcept>
#include <string>

#include <arpa/inet.h>
#include <poll.h>
#include <unistd.h>

namespace farshore::test {

/// A port of our own on loopback.
class Listener {
public:
    Listener() {
        sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        auto* generic = reinterpret_cast<sockaddr*>(&address);
        socklen_t size = sizeof address;
        if (bind(socket_, generic, size) || listen(socket_, 8) || getsockname(socket_, generic, &size)) {
            throw std::runtime_error("cannot listen on loopback");
        }
        url = "http://127.0.0.1:" + std::to_string(ntohs(address.sin_port)) + "/a";
    }
    ~Listener() { close(socket_); }

    [[nodiscard]] bool called() const {
        pollfd waiting{socket_, POLLIN};
        return poll(&waiting, 1, 0) > 0;
    }

    std::string url;  ///< Of a file, without its extension.

private:
    int socket_ = socket(AF_INET, SOCK_STREAM, 0);
};

}  // namespace farshore::test
