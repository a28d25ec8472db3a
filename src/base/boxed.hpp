// The file that knows a boxed type includes this, and instantiates its box.
#pragma once

#include <memory>

#include "veld/boxed.hpp"

namespace veld {

template <class Content>
Boxed<Content>::Boxed() : content_(std::make_unique<Content>()) {}

template <class Content>
Boxed<Content>::Boxed(const Boxed& other) : content_(std::make_unique<Content>(*other)) {}

template <class Content>
Boxed<Content>::Boxed(Boxed&& other) noexcept = default;

template <class Content>
Boxed<Content>& Boxed<Content>::operator=(Boxed other) noexcept {
  content_.swap(other.content_);
  return *this;
}

template <class Content>
Boxed<Content>::~Boxed() = default;

}  // namespace veld
