#include "data/formats/xml.h"

#include <algorithm>
#include <new>

namespace drbc::formats {

std::string_view xml_root_name(std::string_view text) {
  for (skip_spaces(text); text.starts_with("<?") || text.starts_with("<!");) {
    if (text.starts_with("<!--")) take(text, text.find("-->"));
    take(text, 1);
    take(text, text.find('<'));
  }
  if (take(text, 1) != "<") return {};
  return text.substr(0, text.find_first_of(" \t\n/>"));
}

XmlDocument::XmlDocument(std::string_view text, const char* root_name) : text_(trim(text)) {
  const pugi::xml_parse_result result = document_.load_buffer(
      text_.data(), text_.size(), pugi::parse_default | pugi::parse_embed_pcdata);
  if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (!result) {
    throw TextError(at(result.offset), "the XML is damaged or cut off: {}", result.description());
  }
  if (std::string_view(root().name()) != root_name || !root().child("graph")) {
    throw TextError(where(root()), "expected a <graph> inside <{}>", root_name);
  }
}

const char* XmlDocument::at(std::ptrdiff_t offset) const {
  // Offsets count UTF-8 bytes, and so may run past a text in Latin-1.
  return text_.data() + std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(text_));
}

const char* XmlDocument::where(pugi::xml_node element) const { return at(element.offset_debug()); }

std::string_view XmlDocument::require(pugi::xml_node element, const char* attribute) const {
  const std::string_view value = element.attribute(attribute).value();
  if (value.empty()) throw TextError(where(element), "the {} has no {}", element.name(), attribute);
  return value;
}

void XmlDocument::check_depth(pugi::xml_node element, std::size_t depth) const {
  if (depth > kMaxNesting) {
    throw TextError(where(element), "is nested deeper than the limit of {}", kMaxNesting);
  }
}

void EdgeAttributes::declare(std::string_view id, std::string_view title, const char* fallback) {
  titles_[id] = title;
  const std::string& choice = draft_.lengths().column();
  if (choice.empty() || folded(title) != folded(choice)) return;
  if (fallback != nullptr) {
    default_weight_ = {title, fallback};
  } else if (default_weight_ && default_weight_->name != title) {
    default_weight_.reset();
  }
}

void EdgeAttributes::add(std::string_view id, std::string_view value) {
  const auto titled = titles_.find(id);
  attributes_.push_back({titled == titles_.end() ? id : titled->second, value});
}

void EdgeAttributes::add_edge(const XmlDocument& xml, pugi::xml_node edge) {
  if (default_weight_) attributes_.push_back(*default_weight_);
  NameTable& names = draft_.names();
  draft_.add_edge({names.key(xml.require(edge, "source")), names.key(xml.require(edge, "target"))},
                  xml.where(edge), attributes_);
  attributes_.clear();
}

}  // namespace drbc::formats
