# release-4.20, 2026-01-12
release: "4.20"
commit: 117708020d5d2549b72a2046aebfdc0064dd8d41
