"""Boards, panels, the pager and the error handler."""
