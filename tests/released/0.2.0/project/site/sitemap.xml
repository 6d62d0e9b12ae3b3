<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>https://example.com/widgets/changes/</loc></url>
<url><loc>https://example.com/widgets/channels/preview/changes/</loc></url>
<url><loc>https://example.com/widgets/coverage/</loc></url>
<url><loc>https://example.com/widgets/example.com/Gadget/v1/</loc></url>
<url><loc>https://example.com/widgets/example.com/Settings/v1/</loc></url>
<url><loc>https://example.com/widgets/example.com/Widget/v1/</loc></url>
<url><loc>https://example.com/widgets/example.com/Widget/v1alpha1/</loc></url>
<url><loc>https://example.com/widgets/example.com/</loc></url>
<url><loc>https://example.com/widgets/guides/guide.html</loc></url>
<url><loc>https://example.com/widgets/guides/tuning.html</loc></url>
<url><loc>https://example.com/widgets/</loc></url>
<url><loc>https://example.com/widgets/types/example.com/widgets/api/v1/Mode.html</loc></url>
<url><loc>https://example.com/widgets/types/example.com/widgets/api/v1/WidgetSpec.html</loc></url>
<url><loc>https://example.com/widgets/types/example.com/widgets/api/v1/WidgetStatus.html</loc></url>
</urlset>
