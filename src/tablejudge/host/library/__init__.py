"""What players keep on a host: lists, card lists, figures, maps, packs and pictures."""
