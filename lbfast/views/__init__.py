"""Pictures, pages and terminal boards, made from results. Import `draw` from `lbfast`."""
