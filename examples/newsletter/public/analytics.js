// Loaded only by the console-error fault: nothing defines `analytics`.
window.analytics.track('page view');
