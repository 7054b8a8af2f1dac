"""The rated queue, links, invitations, rematches and bot matches."""
