// Where bytes become text and text becomes files, for every format.
#pragma once

#include <string>
#include <string_view>

namespace gweiqi {

/// UTF-8 without a byte-order mark, from UTF-8 or marked UTF-16. Throws InputError on the rest.
std::string decode_text(std::string bytes, const std::string& origin);

/// The same for a format that allows other encodings, whose bytes are left as they are.
std::string without_byte_order_mark(std::string bytes, const std::string& origin);

/// The contents of a file, or of standard input for "-": as they are, and decoded.
std::string read_bytes(const std::string& path);
std::string read_text(const std::string& path);

/// What messages call `path`.
std::string origin_of(const std::string& path);

/// Writes the file whole or not at all, and throws InputError if not. "-" is standard output.
void write_file(const std::string& path, std::string_view contents);

/// Makes the folder and its parents where they are missing, and throws InputError if it cannot.
void make_folder(const std::string& path);

}  // namespace gweiqi
